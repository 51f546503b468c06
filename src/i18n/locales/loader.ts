/** The two strings that `embed.js` needs before any language has loaded. Model-translated. */
export const loaderLabels = {
  ar: { openChat: 'فتح المحادثة', chatUnavailable: 'تعذّر تحميل المحادثة. أعد تحميل الصفحة.' },
  es: { openChat: 'Abrir el chat', chatUnavailable: 'No se pudo cargar el chat. Recarga la página.' },
  ja: { openChat: 'チャットを開く', chatUnavailable: 'チャットを読み込めません。ページを再読み込みしてください。' },
  zh: { openChat: '打开聊天', chatUnavailable: '无法加载聊天，请刷新页面。' },
};
