/** Whether `text` has the form of an id, as a model or a person would copy one. */
export const isImageId = (text: string): boolean => /^img_[0-9a-f]+$/i.test(text.trim());
