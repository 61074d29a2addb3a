export * from "./painter.js";
