import { taxOn } from './tax.js';

const SHIPPING = 490;
const FREE_SHIPPING_FROM = 4000;

export function totals(lines) {
  const net = lines.reduce((sum, { product, quantity }) => sum + product.cents * quantity, 0);
  const shipping = net >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
  const tax = taxOn(lines);
  return { net, shipping, tax, total: net + shipping + tax };
}
