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
* { box-sizing: border-box; scroll-margin-top: 3rem }
html.scripted { overflow-anchor: none }
html:not(.scripted) .commands button, body:not(.past-banner) #state { display: none }
#state {
  position: fixed; inset: 0 0 auto; z-index: 1; padding: .4rem 1rem; white-space: nowrap; overflow: hidden; text-overflow: ellipsis;
  font-weight: 600; text-decoration: none; color: var(--tone); background: color-mix(in srgb, var(--tone) 18%, var(--card));
}
[hidden] { display: none !important }
body {
  max-width: 68rem; margin: 0 auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif;
}
a { color: var(--link) }
code { font: .9em ui-monospace, monospace; unicode-bidi: isolate }
h1, h2, h3, h4, p, ul, dl, dd, pre { margin: 0; padding: 0 }
ul { list-style: none }
h1 { font-size: 1.4rem } h2 { font-size: 1.15rem; margin: 1.75rem 0 .6rem } h3, h4 { font-size: 1rem }
small, dt, .muted { color: var(--muted); font-size: .87rem; font-weight: 400 }
input, button {
  font: 1rem system-ui, sans-serif; padding: .45rem .8rem; border: 1px solid var(--line); border-radius: .4rem;
  background: var(--card); color: var(--text);
}
button, summary { cursor: pointer }
form { display: flex; gap: .5rem } form input { flex: 1; min-width: 0 } form button { flex: none }
.brand { font-size: 1.3rem; font-weight: 700; color: inherit; text-decoration: none }
.line { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .6rem }
.end { margin-left: auto }
.stack > * + *, main > nav, main > .stack > h1 { margin-top: .75rem }
.banner {
  margin-top: 1rem; padding: .8rem 1rem; border-radius: .5rem;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card));
}
.banner h1, #lost { font-size: 1.1rem; font-weight: 600 }
.banner li { margin-top: .35rem; color: var(--text); font-size: .93rem }
#lost { position: sticky; top: .5rem; z-index: 2; border: 2px solid }
#lost:not([hidden]) + main { filter: grayscale(1); opacity: .6 }
.card { background: var(--card); border: 1px solid var(--line); border-radius: .5rem; overflow: hidden }
.card > * { padding: .6rem 1rem }
.card > * + * { border-top: 1px solid var(--line) }
.card p, .card dl, details > :not(summary) { margin-top: .25rem }
.finding, .compact .shard { box-shadow: inset 4px 0 var(--tone) }
dl div { display: flex; gap: .35rem; align-items: baseline } dt { flex: none }
.badge {
  padding: .05rem .5rem; border-radius: .7rem; font-size: .8rem; font-weight: 600; text-decoration: none;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, transparent);
}
a.badge { padding: .2rem .6rem; border-radius: 1rem; box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--tone) 40%, transparent) }
.finding dd a, .facts a { color: inherit; text-decoration: underline dotted var(--muted) }
@media (max-width: 40rem) {
  .long .finding + .finding:not(:has([open])) > p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden }
}
.facts, .because { margin-top: .25rem }
.compact .badge { display: inline-block } .compact li + li { margin-top: .35rem }
.error { color: var(--critical) }
:target.row { outline: 2px solid var(--link); outline-offset: -2px }
.grid { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(20rem, 100%), 1fr)); align-items: start }
.grid.compact { gap: .3rem; grid-template-columns: repeat(auto-fill, minmax(min(10rem, 100%), 1fr)) }
.compact .card > * { padding: .35rem .6rem; margin: 0 } .compact [open] { grid-column: 1 / -1 }
.runbook { max-width: 50rem }
.runbook > * + *, .runbook li > * + * { margin-top: .75rem } .runbook h1, .runbook h2 { margin-top: 1.5rem }
.runbook ul, .runbook ol { list-style: revert; padding-left: 1.4rem }
.runbook table { display: block; overflow-x: auto; border-collapse: collapse; overflow-wrap: normal }
.runbook th, .runbook td { padding: .35rem .6rem; border: 1px solid var(--line); text-align: left; vertical-align: top }
.runbook blockquote { margin-inline: 0; padding: .4rem .8rem; border-left: 4px solid var(--warning) }
pre { padding: .7rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); white-space: pre-wrap }
.commands { display: grid; grid-template-columns: 1fr auto; gap: .3rem; align-items: center }
.finding .commands pre { text-indent: 0 }
.commands pre { grid-column: 1 / -1; text-indent: 2ch hanging each-line }
`;
