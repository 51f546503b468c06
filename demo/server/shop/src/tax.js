// Every amount is in whole cents.

/** The standard rate, as a fraction: 19% of the net price. */
export const TAX_RATE = 0.19;

const EXEMPT = new Set(['gift-card']);

export function isTaxable(product) {
  return !EXEMPT.has(product.category);
}

/** Rounds once for the whole order, so that the lines always add up. */
export function taxOn(lines) {
  const taxable = lines.filter(({ product }) => isTaxable(product));
  const net = taxable.reduce((sum, { product, quantity }) => sum + product.cents * quantity, 0);
  return Math.round(net * TAX_RATE);
}

export function taxLabel() {
  return 'VAT (19%)';
}
