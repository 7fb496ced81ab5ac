// tools/wasm puts the package in this folder of the site.
export * from "../../js/index.js";
