// What a cached recording needs. Nothing here loads sharp or starts ffmpeg.
export { readMediaFile, readVideoFile } from '../read-image-file.ts';
export { sniffVideo } from '../sniff-format.ts';
export { frameAt } from './timeline.ts';
export { hashVideo, SMALL_VIDEO_BYTES, type VideoFile } from './video-file.ts';
