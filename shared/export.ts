export const EXPORT_FORMATS = ['markdown', 'json', 'html'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_EXTENSIONS = { markdown: '.md', json: '.json', html: '.html' } satisfies Record<
  ExportFormat,
  string
>;

export interface ExportChoices {
  readonly format: ExportFormat;
  readonly redact: boolean;
  /** Hides the home path and the user name. */
  readonly anonymise: boolean;
}

/** Where a secret first stands, without the secret. */
export interface SecretPreview {
  readonly kind: string;
  /** Null in the session's title or other facts. */
  readonly seq: number | null;
  readonly before: string;
  readonly after: string;
}

export interface ExportPreview {
  /** Each counts once, however often it occurs. */
  readonly secrets: number;
  /** The first of them. */
  readonly previews: readonly SecretPreview[];
  readonly images: number;
}
