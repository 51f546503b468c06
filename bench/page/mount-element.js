/** Fills the box with one of our elements. */
export async function mountElement(tag, box, { history, ...attributes }) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.style.cssText = 'width:100%;height:100%';
  box.append(element);
  if (history.length) element.load(history);
  await element.updateComplete;
  return element;
}
