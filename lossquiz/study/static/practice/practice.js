// Practice has no drafts, so the tab keeps what is typed through a reload.

import { fill, form, parts, typed } from "../lossquiz/question.js";

const place = ({ name }) => `${location.pathname}${name}`;

for (const part of parts) fill(part, sessionStorage.getItem(place(part)) ?? typed(part));
form.addEventListener("input", () => parts.forEach((part) => sessionStorage.setItem(place(part), typed(part))));
