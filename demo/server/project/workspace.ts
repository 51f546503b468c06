import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';

/** What one write did. `before` is missing when it made the file. */
export interface FileChange {
  path: string;
  before?: string;
  after: string;
}

/** A temporary copy of the sample shop: the only files that the agent can reach. */
export class Workspace {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'wf-chat-demo-')));

  constructor() {
    fs.cpSync(new URL('../shop', import.meta.url), this.root, { recursive: true });
  }

  /** Every regular file. Links are not followed. */
  list(folder = ''): string[] {
    const entries = fs.readdirSync(join(this.root, folder), { withFileTypes: true });
    return entries
      .flatMap((entry) => {
        if (entry.isDirectory()) return this.list(`${folder}${entry.name}/`);
        return entry.isFile() ? [folder + entry.name] : [];
      })
      .sort();
  }

  read(path: string): string {
    const file = this.#locate(path);
    if (!fs.existsSync(file)) throw new Error(`There is no file ${path}.`);
    if (!fs.statSync(file).isFile()) throw new Error(`${path} is not a file.`);
    return fs.readFileSync(file, 'utf8');
  }

  write(path: string, after: string): FileChange {
    const file = this.#locate(path);
    const before = fs.existsSync(file) ? this.read(path) : undefined;
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, after);
    return { path: relative(this.root, file).replaceAll(sep, '/'), before, after };
  }

  undo({ path, before }: FileChange): void {
    if (before === undefined) fs.rmSync(this.#locate(path), { force: true });
    else this.write(path, before);
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }

  /** Refuses links outright: one could lead anywhere, even to a file that does not exist yet. */
  #locate(path: string): string {
    const file = resolve(this.root, path);
    if (!(file + sep).startsWith(this.root + sep)) throw new Error(`${path} is outside the project.`);
    for (let step = file; step !== this.root; step = dirname(step)) {
      const isLink = fs.lstatSync(step, { throwIfNoEntry: false })?.isSymbolicLink();
      if (isLink) throw new Error(`${path} goes through a symbolic link, which tools do not follow.`);
    }
    return file;
  }
}
