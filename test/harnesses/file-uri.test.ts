import { expect, test } from 'vitest';
import { pathOfUri, uriOfPath } from '../../main/harnesses/common/file-uri.ts';

test.each([
  ['file:///work/my%20app/%E5%9C%B0%E5%9B%BE', '/work/my app/地图'],
  ['file:///d%3A/work/app', 'd:\\work\\app'],
  ['file://server/share/app', '\\\\server\\share\\app'],
  ['vscode-remote://wsl%2BUbuntu/home/dev/app', '/home/dev/app'],
  ['file:///work/100%', '/work/100%'],
  ['https://example.org/app', undefined],
  [7, undefined],
])('%s is %s', (uri, path) => expect(pathOfUri(uri)).toBe(path));

test.each(['/work/my app/#1', 'D:\\work\\app'])('%s survives as a URI', (path) => {
  expect(pathOfUri(uriOfPath(path))).toBe(path);
});
