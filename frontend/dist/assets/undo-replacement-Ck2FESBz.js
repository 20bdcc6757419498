import{n as e}from"./index-DaVLs913.js";import{t}from"./use-submit-CLBf-kaB.js";import{a as n}from"./format-wbEDxH2m.js";import{n as r}from"./toasts-C3g5DdC0.js";var i=e(`
  mutation UndoReplacement($replacementId: ID!) {
    payload: linksReplaceUndo(replacementId: $replacementId) { changed skipped userErrors { field message } }
  }
`);async function a(e,a){let o=await e.mutation(i,{replacementId:a}),s=t(o);if(s||!o.data)return s;let{changed:c,skipped:l}=o.data.payload;r(c>0?`Replacement undone in ${n(c)}`:`Nothing was left to undo`,l>0?`${n(l)} left alone: changed since, or the old destination is no longer allowed.`:void 0)}export{a as t};