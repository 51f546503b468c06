const workbench = document.querySelector('wf-console');

// A panel of the page's own.
workbench.panels = [
  {
    id: 'appearance',
    label: 'Appearance',
    icon: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16',
    render(container) {
      const form = document.querySelector('template').content.querySelector('form').cloneNode(true);
      const { theme, lang } = form.elements;
      theme.value = document.documentElement.dataset.theme ?? 'system';
      lang.value = workbench.lang || 'en';
      form.addEventListener('change', () => {
        document.documentElement.dataset.theme = theme.value;
        Object.assign(workbench, { lang: lang.value, dir: lang.value === 'ar' ? 'rtl' : 'ltr' });
      });
      Object.assign(container, { lang: 'en', dir: 'ltr' }).append(form);
    },
  },
];

// The address names the open panel, so links and the Back button work.
const route = () => (workbench.panel = location.hash.slice(1) || undefined);
addEventListener('popstate', route);
workbench.addEventListener('wf-panel', ({ detail: { panel } }) => {
  history.pushState(null, '', panel ? `#${panel}` : location.pathname);
});
route();

if (matchMedia('(pointer: fine)').matches) workbench.focus();
