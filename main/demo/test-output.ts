/** What test runners print, colours included. */

const paint = (code: number, text: string): string => `\u001b[${code}m${text}\u001b[0m`;
export const green = (text: string): string => paint(32, text);
export const red = (text: string): string => paint(31, text);
export const yellow = (text: string): string => paint(33, text);
const dim = (text: string): string => paint(2, text);

export function vitestPass(file: string, tests: number): string {
  return ` ${green('✓')} ${file} ${dim(`(${tests} tests)`)}\n\n${dim('      Tests')}  ${green(`${tests} passed`)} (${tests})`;
}

export function vitestFail(file: string, test: string, error: string, passed: number): string {
  return [
    ` ${paint(41, ' FAIL ')} ${file} ${dim('>')} ${test}`,
    red(error),
    '',
    `${dim('      Tests')}  ${red('1 failed')} ${dim('|')} ${green(`${passed} passed`)} (${passed + 1})`,
  ].join('\n');
}

export function pytestPass(tests: number): string {
  return `${green('.'.repeat(tests))} ${green('[100%]')}\n${green(`${tests} passed in ${(tests * 0.07).toFixed(2)}s`)}`;
}

export function pytestFail(test: string, error: string, passed: number): string {
  return `${green('.'.repeat(passed))}${red('F')}\n${red('FAILED')} ${test} - ${error}\n${red('1 failed')}, ${green(`${passed} passed`)}`;
}

export function cargoPass(tests: number): string {
  return `running ${tests} tests\n\ntest result: ${green('ok')}. ${tests} passed; 0 failed; 0 ignored`;
}
