/**
 * Marks of an image in a hook's raw input: a Read or MCP image, PDF pages, a notebook's output, Bash's flag, the start
 * of a base64 picture, an MCP result that was moved to a file, and Read's refusals of a picture.
 */
const MARKS =
  /"type":\s*"(?:image|parts)"|"image_data"|"isImage":\s*true|iVBORw0KGg|\/9j\\*\/|R0lGOD[dl]|UklGR|exceeds maximum allowed tokens|"PostToolUseFailure"/;

export const mayHoldImage = (input: string): boolean => MARKS.test(input);
