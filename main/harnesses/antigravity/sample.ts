import { join, posix } from 'node:path';
import type { JsonObject } from '../../../shared/json.ts';
import { encodeMessage } from '../../stores/protobuf.ts';
import { openDatabase } from '../../stores/sqlite.ts';
import { uriOfPath } from '../common/file-uri.ts';
import { SampleKit } from '../common/sample-kit.ts';
import type { SampleSession, SampleStep, SampleWriter, WrittenSample } from '../sample.ts';
import { GENERATION, METADATA, STATUS, STEP, STEP_TYPES, TRAJECTORY } from './schema.ts';

const TABLES = `
  CREATE TABLE trajectory_meta (trajectory_id text PRIMARY KEY, cascade_id text, trajectory_type integer, source integer);
  CREATE TABLE steps (idx integer PRIMARY KEY, step_type integer, status integer, metadata blob, step_payload blob);
  CREATE TABLE gen_metadata (idx integer PRIMARY KEY, data blob);
  CREATE TABLE trajectory_metadata_blob (id text PRIMARY KEY, data blob)`;
const KEPT_PROMPTS = 10;

/** Writes a database of 1.2. There is no todo tool, and how a rewind is stored is not known. */
export const sampleWriter: SampleWriter = {
  gaps: ['todos', 'rewind'],
  write: async (home, session) => new SampleConversation(join(home, '.gemini', 'antigravity-cli'), session).write(),
};

function timeOf(at: number): JsonObject {
  return { seconds: Math.floor(at / 1000), nanos: (at % 1000) * 1e6 };
}

class SampleConversation {
  private readonly root: string;
  private readonly session: SampleSession;
  private readonly kit: SampleKit;
  private readonly steps: { type: number; metadata: JsonObject; body: JsonObject }[] = [];
  private readonly generations: JsonObject[] = [];
  private readonly prompts: string[] = [];

  constructor(root: string, session: SampleSession) {
    this.root = root;
    this.session = session;
    this.kit = new SampleKit(session);
  }

  write(parentId?: string): WrittenSample {
    const { id, cwd, branch, title, startedAt, steps } = this.session;
    for (const step of steps) this.play(step);
    const db = openDatabase(':memory:').exec(TABLES);
    db.prepare('INSERT INTO trajectory_meta VALUES (?, ?, 4, ?)').run(id, id, parentId ? 16 : 17);
    const trajectory = { workspaces: [{ uri: uriOfPath(cwd), branch }], createdAt: timeOf(startedAt), parentId };
    db.prepare("INSERT INTO trajectory_metadata_blob VALUES ('main', ?)").run(encodeMessage(trajectory, TRAJECTORY));
    const insertStep = db.prepare('INSERT INTO steps VALUES (?, ?, ?, ?, ?)');
    for (const [index, { type, metadata, body }] of this.steps.entries()) {
      const payload = encodeMessage({ type, status: STATUS.done, metadata, ...body }, STEP);
      insertStep.run(index, type, STATUS.done, encodeMessage(metadata, METADATA), payload);
    }
    const insertGeneration = db.prepare('INSERT INTO gen_metadata VALUES (?, ?)');
    for (const [index, row] of this.generations.entries()) insertGeneration.run(index, encodeMessage(row, GENERATION));
    this.kit.writeFile(join(this.root, 'conversations', `${id}.db`), db.serialize());
    db.close();
    if (title) this.kit.writeFile(join(this.root, 'annotations', `${id}.pbtxt`), `title:${JSON.stringify(title)}\n`);
    return { nativeId: id, usage: this.generations.length > 0 ? { ...this.kit.usage, cacheWrite: null } : null };
  }

  private play(step: SampleStep): void {
    const path = 'path' in step ? posix.join(this.session.cwd, step.path) : '';
    if (step.kind === 'prompt') {
      const images = step.pngBase64 && [{ base64: step.pngBase64, mediaType: 'image/png' }];
      this.prompts.push(step.text);
      this.add(STEP_TYPES.prompt, { prompt: { text: step.text, images } });
    } else if (step.kind === 'reply') this.respond({ text: step.text });
    else if (step.kind === 'reasoning') this.respond({ reasoning: step.text });
    else if (step.kind === 'read') {
      const listing = step.content.split('\n').map((line, index) => `${index + 1}: ${line}\n`);
      this.call(
        'view_file',
        { AbsolutePath: path },
        `Total Bytes: ${Buffer.byteLength(step.content)}\n${listing.join('')}`,
      );
    } else if (step.kind === 'edit' && step.before === '') {
      this.call('write_to_file', { TargetFile: path, CodeContent: step.after }, 'The file was created.');
    } else if (step.kind === 'edit') {
      const args = { TargetFile: path, TargetContent: step.before, ReplacementContent: step.after };
      this.call('replace_file_content', args, 'The file was changed.');
    } else if (step.kind === 'shell') {
      const told = `The command exited with code ${step.exitCode}.\nOutput:\n${step.output}`;
      this.call('run_command', { CommandLine: step.command, Cwd: this.session.cwd }, told);
    } else if (step.kind === 'compaction') {
      this.kit.compact();
      this.add(STEP_TYPES.checkpoint, {
        checkpoint: { summary: step.summary, prompts: this.prompts.slice(-KEPT_PROMPTS) },
      });
    } else if (step.kind === 'subagent') {
      const steps: SampleStep[] = [{ kind: 'prompt', text: step.task }, ...step.steps];
      const child = { ...this.session, id: this.kit.uuid(), title: undefined, startedAt: this.kit.now, steps };
      new SampleConversation(this.root, child).write(this.session.id);
      this.call('invoke_subagent', { Prompt: step.task }, JSON.stringify({ conversationId: child.id }));
    }
  }

  private call(name: string, args: JsonObject, text: string): void {
    const call = { id: `call_${this.kit.hex(20)}`, name, arguments: JSON.stringify(args) };
    this.respond({ calls: [call] });
    this.add(STEP_TYPES.tool, { tool: { result: { text } } }, { answers: call });
  }

  private respond(response: JsonObject): void {
    const { input, output, cacheRead } = this.kit.request(false);
    const start = { context: { tokens: input + cacheRead } };
    this.generations.push({
      request: { model: this.session.model ?? 'gemini-3-pro-preview', start },
      steps: [this.steps.length],
    });
    this.add(STEP_TYPES.model, { response }, { usage: { input, output, cacheRead } });
  }

  private add(type: number, body: JsonObject, metadata: JsonObject = {}): void {
    this.steps.push({ type, body, metadata: { createdAt: timeOf(this.kit.tick()), ...metadata } });
  }
}
