// In the built site, the page's own module lies here.
export * from "../pyboard/_web/static/failures.js";
