/** Inline, so that the page needs nothing from anywhere. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --line: #dde1e7; --text: #1b2230; --muted: #596375; --link: #0b5cc4;
  --critical: #b3202a; --warning: #8a5300; --info: #0b5cc4; --good: #17703a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --card: #1a202b; --line: #2d3646; --text: #e4e8ef; --muted: #9aa5b8; --link: #82b6ff;
    --critical: #ff8f93; --warning: #f2bd5b; --info: #82b6ff; --good: #67d391;
  }
}
.critical { --tone: var(--critical) } .warning { --tone: var(--warning) } .info { --tone: var(--info) }
.good { --tone: var(--good) } .quiet { --tone: var(--muted) }
* { box-sizing: border-box }
body {
  max-width: 68rem; margin: 0 auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif;
}
a { color: var(--link) }
code { font: .9em ui-monospace, monospace; unicode-bidi: isolate }
h1, h2, h3, p, ul, dl, dd { margin: 0; padding: 0 }
ul { list-style: none }
h1 { font-size: 1.3rem } h2 { font-size: 1.05rem; margin: 1.75rem 0 .6rem } h3 { font-size: 1rem }
small, dt, .muted { color: var(--muted); font-size: .87rem; font-weight: 400 }
.line { display: flex; flex-wrap: wrap; align-items: baseline; gap: .2rem .6rem }
.end { margin-left: auto }
.verdict {
  margin-top: 1rem; padding: .8rem 1rem; border-radius: .5rem; font-size: 1.1rem; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card));
}
.card { background: var(--card); border: 1px solid var(--line); border-radius: .5rem; overflow: hidden }
.card > * { padding: .6rem 1rem }
.card > * + * { border-top: 1px solid var(--line) }
.card p, .card dl { margin-top: .25rem }
.finding { box-shadow: inset 4px 0 var(--tone) }
.finding dl div { display: flex; gap: .35rem; align-items: baseline }
.finding dt { flex: none }
.badge {
  padding: .05rem .5rem; border-radius: .7rem; font-size: .8rem; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent);
}
.error { color: var(--critical) }
.shards { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)); align-items: start }
h2 ~ .muted { margin-top: .5rem }
`;
