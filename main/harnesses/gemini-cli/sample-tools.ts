/** The tool calls of a sample, in the shape that Gemini CLI and Qwen Code share. */
import { createPatch } from 'diff';
import type { SampleStep } from '../sample.ts';

export interface SampleCall {
  readonly name: string;
  readonly args: object;
  readonly output: string;
  readonly display?: unknown;
}

export function sampleCall(
  step: SampleStep & { kind: 'read' | 'edit' | 'shell' },
  cwd: string,
  editTool: string,
): SampleCall {
  if (step.kind === 'shell') {
    const output = `Output: ${step.output || '(empty)'}\nExit Code: ${step.exitCode}\nProcess Group PGID: 4100`;
    return { name: 'run_shell_command', args: { command: step.command }, output, display: step.output };
  }
  const file_path = `${cwd}/${step.path}`;
  if (step.kind === 'read') return { name: 'read_file', args: { file_path }, output: step.content };
  return {
    name: editTool,
    args: { file_path, old_string: step.before, new_string: step.after },
    output: `Modified ${file_path}.`,
    display: { fileDiff: createPatch(step.path, step.before, step.after), filePath: file_path },
  };
}

export function promptParts({ text, pngBase64 }: SampleStep & { kind: 'prompt' }): object[] {
  return [{ text }, ...(pngBase64 ? [{ inlineData: { mimeType: 'image/png', data: pngBase64 } }] : [])];
}
