/** Reads YAML that people write, keeping the line of every node. Dumps, which are large, have a faster reader. */
import { Composer, type CST, type Document, isScalar, Lexer, LineCounter, Parser, visit, type YAMLError } from 'yaml';

const DEPTH_LIMIT = 64;
/** The library finds each alias's anchor by a search of the whole document. */
const ALIAS_LIMIT = 1000;
const DOCUMENT_LIMIT = 100;

export interface YamlProblem {
  readonly offset: number;
  /** Holds none of the file's text. */
  readonly cause: string;
}

export interface YamlFile {
  /** Those that are not empty. Every scalar is the text that was typed, or null. */
  readonly documents: readonly Document.Parsed[];
  /** The first thing that makes it invalid. */
  readonly problem: YamlProblem | undefined;
  readonly lineAt: (offset: number) => number;
}

export function readYaml(written: string): YamlFile {
  // libyaml and old editors take a lone CR for a line end, and this library does not.
  const text = written.replaceAll(/\r\n?/g, '\n');
  const lines = new LineCounter();
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let limitPassed: YamlProblem | undefined;

  // Unbounded, deep nesting overflows the stack in a way that can end the process.
  function* tokens(): Generator<CST.Token> {
    let [aliases, topLevel] = [0, 0];
    for (const lexeme of new Lexer().lex(text)) {
      for (const token of parser.next(lexeme)) {
        yield token;
        if (token.type === 'error') return;
        if (token.type === 'document') topLevel++;
      }
      if (lexeme.startsWith('*')) aliases++;
      const cause = [
        parser.stack.length > DEPTH_LIMIT && `nested more than ${DEPTH_LIMIT} deep`,
        aliases > ALIAS_LIMIT && `more than ${ALIAS_LIMIT} aliases`,
        topLevel > DOCUMENT_LIMIT && `more than ${DOCUMENT_LIMIT} documents`,
      ].find(Boolean);
      if (cause) {
        limitPassed = { offset: parser.offset, cause };
        return;
      }
    }
    yield* parser.end();
  }

  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    uniqueKeys: false,
    logLevel: 'error',
  });
  const all = [...composer.compose(tokens(), true)];
  const [error] = all.flatMap(({ errors }) => errors.slice(0, 1));
  return {
    documents: all.filter(({ contents }) => contents && (!isScalar(contents) || contents.value !== null)),
    problem:
      limitPassed ??
      (error ? describe(error, text) : all.map((each) => repeatedKey(each) ?? strayAlias(each)).find(Boolean)),
    lineAt: (offset) => Math.max(1, lines.linePos(offset).line),
  };
}

/** What follows a quote or a colon in the library's messages can be the file's own text, and so a password. */
function describe({ pos, message }: YAMLError, text: string): YamlProblem {
  const pasted = text.search(/[:\n-]\u00a0/);
  if (pasted >= 0) return { offset: pasted + 1, cause: 'a no-break space, as from a web page; type a plain one' };
  return { offset: pos[0], cause: message.replace(/: .*| (?:!|\\|".+").*/s, '') };
}

/** The library's own error would repeat the alias's name, which is a password if that begins with `*`. */
function strayAlias(document: Document.Parsed): YamlProblem | undefined {
  let problem: YamlProblem | undefined;
  visit(document, {
    Alias(_, alias) {
      const cause = 'an alias with no anchor; put quotes around a value that begins with *';
      if (!alias.resolve(document)) problem ??= { offset: alias.range?.[0] ?? 0, cause };
    },
  });
  return problem;
}

function repeatedKey(document: Document.Parsed): YamlProblem | undefined {
  let problem: YamlProblem | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string | undefined>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.source)) problem ??= { offset: key.range?.[0] ?? 0, cause: 'this key is given twice' };
        seen.add(key.source);
      }
    },
  });
  return problem;
}
