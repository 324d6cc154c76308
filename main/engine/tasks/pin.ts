import { createHash } from 'node:crypto';
import { UserError } from '../../../shared/errors.ts';
import type { PinPlan, PinRequest } from '../../../shared/pin.ts';
import { oneLine } from '../../../shared/text.ts';
import type { Hider } from '../../analysis/redaction/known-secrets.ts';
import { redact } from '../../analysis/redaction/redact.ts';
import { localFolder } from '../../baton/tree/project-files.ts';
import { harnessNamed } from '../../harnesses/registry.ts';
import { getSession } from '../../index/query/sessions.ts';
import type { Context } from '../context.ts';
import { additionTo, listItem, visibleLine, wordingOf } from '../pin/addition.ts';
import { type AnchorFile, appendToAnchor, readAnchor } from '../pin/anchor-file.ts';
import { whenPinTakesEffect } from '../pin/takes-effect.ts';
import { hiderFor } from '../session-secrets.ts';

/** What pinning would change. It writes nothing. */
export function planPin(context: Context, request: PinRequest): PinPlan {
  return prepare(context, request).plan;
}

/** Makes the change that `planPin` showed, and no other. */
export function pin(context: Context, request: PinRequest & { readonly digest: string }): PinPlan {
  const { plan, anchor, text } = prepare(context, request);
  if (plan.added.length === 0) return plan;
  if (plan.digest !== request.digest)
    throw new UserError(`${plan.path} has changed since the diff was shown, so nothing was pinned. Look at it again.`);
  appendToAnchor(anchor, text);
  return plan;
}

function checkPinnable(text: string, hide: Hider, file: string): void {
  const line = visibleLine(text);
  if (line === '') throw new UserError('There is no text to pin.');
  for (const form of [line, text]) {
    const byForm = redact(form).text;
    const redacted = hide(byForm);
    if (redacted === form) continue;
    // What only the session marks as a secret can be a name, such as `argon2id` after "password:".
    const advice = byForm === form ? `\nIf that is no secret, add the line to ${file} yourself.` : '';
    throw new UserError(`Nothing was pinned, since this holds a secret: ${oneLine(redacted, 160)}${advice}`);
  }
}

function wordingsIn(content: string | null): Set<string> {
  return new Set(content?.split('\n').map(wordingOf));
}

/** The harness reads the shared file too. One that we may not write to is no reason to refuse the personal one. */
function sharedWordings(folder: string, name: string): Set<string> {
  try {
    return wordingsIn(readAnchor(folder, name).content);
  } catch {
    return new Set();
  }
}

function prepare({ index }: Context, request: PinRequest): { plan: PinPlan; anchor: AnchorFile; text: string } {
  const session = getSession(index, request.id);
  const { harness: harnessId, cwd } = session;
  const harness = harnessNamed(harnessId);
  const { name, anchors } = harness;
  if (!anchors) throw new UserError(`${name} has no instruction file that outlasts a compaction.`);
  const hide = hiderFor(index, session);
  const file = (!request.shared && anchors.personal) || anchors.shared;
  for (const text of request.texts) checkPinnable(text, hide, file);
  const folder = localFolder(cwd);
  if (!folder) {
    const cause = cwd ? `The session's folder ${cwd} is not on this machine` : 'The session names no folder';
    throw new UserError(`${cause}, so there is no ${file} to pin to.`);
  }
  const anchor = readAnchor(folder, file);
  const holders = [
    { file, wordings: wordingsIn(anchor.content) },
    { file: anchors.shared, wordings: sharedWordings(folder, anchors.shared) },
  ];
  const rules = [...new Map(request.texts.map((text) => [wordingOf(text), text]))].map(([wording, text]) => ({
    text,
    file: holders.find(({ wordings }) => wordings.has(wording))?.file,
  }));
  const added = rules.filter((rule) => !rule.file).map(({ text }) => text);
  const { text, patch } = additionTo(anchor.content ?? '', added.map(listItem));
  const plan = {
    file,
    path: anchor.path,
    isPersonal: file !== anchors.shared,
    isNew: anchor.content === null,
    added,
    alreadyPinned: rules.flatMap((rule) => (rule.file ? [{ text: rule.text, file: rule.file }] : [])),
    takesEffect: whenPinTakesEffect(harness),
    patch,
    digest: createHash('sha256')
      .update(JSON.stringify([anchor, text]))
      .digest('hex'),
  };
  return { plan, anchor, text };
}
