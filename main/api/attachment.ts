/** For what the user saves. As bytes, it is never shown by a browser and never masked. */
export const ATTACHMENT = { 'Content-Type': 'application/octet-stream', 'Content-Disposition': 'attachment' };
