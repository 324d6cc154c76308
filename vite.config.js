import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { licencePlugins } from './scripts/licences.js';

const licences = licencePlugins('LICENSES.md');

export default defineConfig({
  root: 'renderer',
  // The window is served under a token, so every address in it is relative.
  base: './',
  plugins: [react(), licences.gather, licences.write],
  // The highlighter's worker loads each grammar on demand.
  worker: { format: 'es', plugins: () => [licences.gather] },
  build: {
    outDir: '../dist/window',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // It loads from the local disk.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
