appId: app.carryover.desktop
productName: Carryover
directories:
  output: release
  buildResources: assets
icon: assets/icon.png

# Worker threads and native modules do not load reliably from an archive.
asar: false
# Every native module is a Node-API prebuild, which Electron loads as it is.
npmRebuild: false
# No fuse is flipped: the command line, hooks and the MCP server run through ELECTRON_RUN_AS_NODE.
files:
  - bin/**
  - dist/**
  - assets/icon.png
  - LICENSE
  - "!**/node_modules/better-sqlite3-node20/**"
  - "!**/node_modules/better-sqlite3/{deps,src}/**"

mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  # The zstd module has no binary for Windows on Arm.
  target:
    - target: nsis
      arch: x64
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
linux:
  target:
    - AppImage
    - deb
  category: Development
  maintainer: Carryover contributors
  executableName: carryover
