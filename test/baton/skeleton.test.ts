import { expect, test } from 'vitest';
import { callGraph, fullName } from '../../main/baton/skeleton/call-graph.ts';
import { skeletonOf } from '../../main/baton/skeleton/fold.ts';
import { languageOf } from '../../main/baton/skeleton/languages.ts';
import { outlineOf } from '../../main/baton/skeleton/outline.ts';
import { stackFrames } from '../../main/baton/skeleton/stack-frames.ts';

/** In each, « and » enclose the bodies, and the first function calls the second. */
test.each([
  [
    'a.ts',
    'class Map {\n  draw(at: number): void «{\n    tile<string>("地図");\n  }»\n}\nconst tile = <T>(x: T) => «{\n  return x;\n}»;',
    'Map.draw',
    'tile',
  ],
  ['a.tsx', 'function Page() «{\n  return <Tile />;\n}»\nfunction Tile() «{\n  return null;\n}»', 'Page', 'Tile'],
  ['a.js', "test('draws', () => «{\n  tile();\n}»);\nfunction tile() «{\n  return 1;\n}»", "test('draws')", 'tile'],
  [
    'a.py',
    'class Map:\n    def draw(self):\n        «self.tile()»\n\n    def tile(self):\n        «return 1»',
    'Map.draw',
    'Map.tile',
  ],
  ['a.go', 'package a\nfunc (m *Map) Draw() «{\n\ttile()\n}»\nfunc tile() int «{\n\treturn 1\n}»', 'Map.Draw', 'tile'],
  [
    'a.rs',
    'impl Map {\n    fn draw(&self) «{\n        tile::<u8>();\n    }»\n}\nfn tile<T>() «{\n    ()\n}»',
    'Map.draw',
    'tile',
  ],
  [
    'A.java',
    'class Map {\n  void draw() «{\n    this.tile();\n  }»\n  int tile() «{\n    return 1;\n  }»\n}',
    'Map.draw',
    'Map.tile',
  ],
  [
    'a.c',
    'static char *draw(int class) «{\n  return tile();\n}»\nchar *tile(void) «{\n  return 0;\n}»',
    'draw',
    'tile',
  ],
  ['a.cpp', 'void Map::draw() const «{\n  geo::tile();\n}»\nint tile() «{\n  return 1;\n}»', 'Map.draw', 'tile'],
  [
    'A.cs',
    'class Map {\n  void Draw() «{\n    Tile();\n  }»\n  int Tile() «{\n    return 1;\n  }»\n}',
    'Map.Draw',
    'Map.Tile',
  ],
  ['a.rb', 'class Map\n  def draw\n    «tile(1)»\n  end\n  def tile(x)\n    «x»\n  end\nend', 'Map.draw', 'Map.tile'],
  [
    'a.php',
    '<?php\nclass Map {\n  function draw() «{\n    tile();\n  }»\n}\nfunction tile() «{\n  return 1;\n}»',
    'Map.draw',
    'tile',
  ],
])('folds %s', async (path, marked, caller, callee) => {
  const content = marked.replace(/[«»]/g, '');
  const file = { path, content, whole: new Set(), ...(await outlineOf(content, languageOf(path))) };
  expect(skeletonOf(file)).toBe(marked.replace(/«\{.*?»/gs, '{ … }').replace(/«.*?»/gs, '…'));
  const linksOf = callGraph([file]);
  const names = (linked) => linked.map(({ symbol }) => fullName(symbol));
  expect(
    file.symbols.map((symbol) => [fullName(symbol), names(linksOf(symbol).calls), names(linksOf(symbol).calledBy)]),
  ).toEqual([
    [caller, [callee], []],
    [callee, [], [caller]],
  ]);
});

test.each([
  ['    at total (file:///app/src/a.js:12:5)', '/app/src/a.js'],
  ['  File "app/a.py", line 12, in total', 'app/a.py'],
  ['\tat shop.Cart.total(Cart.java:12)', 'Cart.java'],
  ['   at Shop.Cart.Total() in C:\\app\\Cart.cs:line 12', 'C:\\app\\Cart.cs'],
  ['#0 /app/a.php(12): total()', '/app/a.php'],
  ["a.rb:12:in `total'", 'a.rb'],
  ["thread 'main' panicked at src/a.rs:12:5:", 'src/a.rs'],
])('finds the place in %s', (output, path) => {
  expect(stackFrames(output)).toMatchObject([{ path, line: 12 }]);
});
