/** Whether `text` has the form of an id, as a model or a person would copy one. */
export const isImageId = (text: string): boolean => /^img_[0-9a-f]+$/i.test(text.trim());

/** Why the store has nothing under `text`, and what to do. */
export function unknownIdMessage(text: string): string {
  const given = JSON.stringify(text.slice(-60));
  return /[./\\]/.test(text)
    ? `${given} is a path, not an id. An id, such as img_3f9a2c81d0b7, is in the note that comes with an image: Read or view the file to get it.`
    : `${given} has expired from the store or was never an image's id. Read or capture the image again.`;
}
