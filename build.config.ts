/** Bundles the command and its libraries into dist/, which starts far sooner than thousands of files would. */
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { main: 'src/cli/main.ts', 'bcrypt-worker': 'src/server/bcrypt-worker.ts' },
  outdir: 'dist/cli',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'none',
  // The first has native parts for macOS and Windows. The others are optional parts of pg and ws.
  external: ['system-ca', 'pg-native', 'bufferutil', 'utf-8-validate'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
});
chmodSync('dist/cli/main.js', 0o755);
copyFileSync('node_modules/idiomorph/dist/idiomorph.min.js', 'dist/idiomorph.min.js');

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
);
const notices = [...new Set([...folders, 'node_modules/idiomorph'])].sort().map((folder) => {
  const about = readFileSync(`${folder}/package.json`, 'utf8');
  const title = ['name', 'version', 'license']
    .map((key) => RegExp(`^\\s{1,4}"${key}": *"(.*?)"`, 'm').exec(about)?.[1])
    .join(' ');
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  return [`# ${title}`, ...texts].join('\n\n');
});
writeFileSync('dist/THIRD-PARTY-NOTICES', notices.join('\n\n'));
