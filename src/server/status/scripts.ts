/** What runs in the browser. Each page is whole without it. */
import { readFileSync } from 'node:fs';
import { PACKAGE_ROOT } from '../../core/version.ts';

/** The build puts it there. */
const IDIOMORPH = new URL('dist/idiomorph.min.js', PACKAGE_ROOT);

/** The clipboard's own interface is missing on plain HTTP, which is how most reach an exporter. */
export const COPY_BUTTONS = `
document.documentElement.className = 'scripted';
document.addEventListener('click', ({ target }) => {
  if (!target.matches('.commands button')) return;
  getSelection().selectAllChildren(target.parentElement.querySelector('code'));
  target.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
});
`;

export const keepCurrent = (): string => readFileSync(IDIOMORPH, 'utf8') + COPY_BUTTONS + KEEP_CURRENT;

/** Fetches the page again and changes only what differs, which keeps a selection, the focus and what was unfolded. */
const KEEP_CURRENT = `
const INTERVAL_MS = 3000;
const PATIENCE_MS = 10000;
const main = document.querySelector('main');
const lost = document.getElementById('lost');
let answered = new Date();

async function fetchPage() {
  const options = { cache: 'no-store', redirect: 'error', signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(location.origin + location.pathname + location.search, options);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (!response.ok || !page.getElementById('banner')) throw new Error('not the status page');
  return page;
}

const isOnScreen = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
};
const fromMiddle = (element) => Math.abs(element.getBoundingClientRect().top - innerHeight / 3);

// What the reader is most likely looking at comes first. One who sees the banner must see what comes below it.
function anchors() {
  if (isOnScreen(document.getElementById('banner'))) return [];
  const selected = getSelection().anchorNode?.parentElement?.closest('.row[id]');
  const chosen = [selected, main.querySelector('.row:target')].filter((row) => row && isOnScreen(row));
  return [...chosen, ...[...main.querySelectorAll('.row[id]')].filter(isOnScreen).sort((a, b) => fromMiddle(a) - fromMiddle(b))];
}

function showState() {
  document.body.classList.toggle('past-banner', document.querySelector('#banner h1').getBoundingClientRect().bottom < 0);
}
addEventListener('scroll', showState, { passive: true });

function show(page) {
  const places = anchors().map((row) => [row, row.getBoundingClientRect().top]);
  // A text that is written anew, as when an age in it ticks, loses the selection.
  const isSelected = (node) => node.nodeType === Node.TEXT_NODE && !getSelection().isCollapsed && getSelection().getRangeAt(0).intersectsNode(node) && node.parentElement.closest('.row');
  Idiomorph.morph(main, [...page.querySelector('main').childNodes], {
    morphStyle: 'innerHTML',
    callbacks: {
      beforeNodeMorphed: (node) => node.nodeName !== 'FORM' && !isSelected(node),
      beforeAttributeUpdated: (name) => name !== 'open',
    },
  });
  const [row, top] = places.find(([row]) => row.isConnected) ?? [];
  if (row) scrollBy(0, row.getBoundingClientRect().top - top);
  showState();
  document.title = page.title;
}

async function refresh() {
  try {
    show(await fetchPage());
    answered = new Date();
    lost.hidden = true;
  } catch {
    const text = 'No answer from driftwatch since ' + answered.toLocaleTimeString() + '. This page is out of date.';
    if (lost.textContent !== text) lost.textContent = text;
    lost.hidden = false;
    document.title = 'No answer · driftwatch';
  }
  setTimeout(refresh, INTERVAL_MS);
}
setTimeout(refresh, INTERVAL_MS);
`;
