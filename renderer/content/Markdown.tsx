import { Component, memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components, type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { plainText } from '../../shared/text.ts';
import { Code } from './Code.tsx';
import { languageNamed } from './languages.ts';
import './markdown.css';

/** The parser's time grows faster than the text on some input. */
const MAX_CHARACTERS = 30_000;
const PLUGINS = [remarkGfm];

function Link({ href = '', children }: { readonly href?: string; readonly children?: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href)) {
    return (
      <span className="markdown-dead-link" title={href}>
        {children}
      </span>
    );
  }
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  );
}

function Fence({ node }: ExtraProps): ReactNode {
  const code = node?.children[0];
  if (code?.type !== 'element') return null;
  const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
  const name = String(code.properties.className ?? '').replace(/^language-/, '');
  return <Code code={text} language={languageNamed(name)} />;
}

const COMPONENTS: Components = {
  a: Link,
  pre: Fence,
  img: ({ alt, src }) => <span className="markdown-image">Image not loaded: {alt ? `${alt} (${src})` : src}</span>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'To do'} />,
};

/** `Link` and `img` decide what becomes of an address, and need it whole to show it. */
function keepAddress(address: string): string {
  return address;
}

/** Thousands of nested quotes overflow the parser's stack. */
class PlainOnFailure extends Component<{ readonly plain: ReactNode; readonly children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.plain : this.props.children;
  }
}

/** Untrusted Markdown: HTML stays text, no image loads, and only http(s) links can be followed. */
export const Markdown = memo(function Markdown({ text }: { readonly text: string }): ReactNode {
  const source = plainText(text);
  const plain = <p>{source}</p>;
  return (
    <div className="markdown">
      {source.length > MAX_CHARACTERS ? (
        plain
      ) : (
        <PlainOnFailure plain={plain}>
          <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={keepAddress}>
            {source}
          </ReactMarkdown>
        </PlainOnFailure>
      )}
    </div>
  );
});
