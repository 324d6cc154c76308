import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  // The window is served under a token, so every address in it is relative.
  base: './',
  plugins: [react()],
  // The highlighter's worker loads each grammar on demand.
  worker: { format: 'es' },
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
