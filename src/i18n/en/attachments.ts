export const attachmentLabels = {
  image: 'Image',
  sources: 'Sources',
  removeFile: (name: string): string => `Remove ${name}`,
  tooManyFiles: (name: string, limit: string): string => `${name} was not added: a message holds up to ${limit} files.`,
  fileTooLarge: (name: string, limit: string): string => `${name} was not added: it is over the limit of ${limit}.`,
  filesTooLarge: (name: string, limit: string): string => `${name} was not added: a message can carry up to ${limit}.`,
  fileEmpty: (name: string): string => `${name} was not added: it is empty.`,
  fileUnreadable: (name: string): string => `${name} was not added: this browser cannot read it.`,
  fileUnsupported: (name: string): string => `${name} was not added: only images and text files can be sent.`,
  fileEncoding: (name: string): string => `${name} was not added: save it as UTF-8 text first.`,
  imagesUnsupported: (name: string): string => `${name} was not added: this agent does not take images.`,
};
