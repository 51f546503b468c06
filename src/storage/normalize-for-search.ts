/** Text as a search compares it: case, accents, full-width forms and the kind of white space make no difference. */
export const normalizeForSearch = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/ς/g, 'σ')
    .replace(/\s+/g, ' ');
