import{Y as e}from"./index-Diu0Ywhc.js";import{Ft as t,Jt as n,Pt as r,Ut as i,vt as a}from"./list-C6KPuVCD.js";var o=e(`
  fragment Skipped on ReplacePayload @_unmask { skipped skippedLinks { shortUrl reason } }
`),s=e(`mutation UndoReplacement($replacementId: ID!, $requestKey: String) {
    payload: linksReplaceUndo(replacementId: $replacementId, requestKey: $requestKey) {
      changed ...Skipped userErrors { field message }
    }
  }`,[o]);function c({skipped:e,skippedLinks:t}){if(e===0)return;let a=new Map;for(let{shortUrl:e,reason:n}of t)a.set(n,[...a.get(n)??[],e?i(e):`A deleted link`]);let o=[...a].map(([e,t])=>`${t.join(`, `)}: ${e}`);e>t.length&&o.push(`And ${n(e-t.length)} more.`),r(`${n(e)} left alone`,o.join(`
`))}async function l(e,r){let i=await e.mutation(s,{replacementId:r}),o=a(i);if(o||!i.data)return o;let{payload:l}=i.data;t(l.changed>0?`Replacement undone in ${n(l.changed)}`:`Nothing was left to undo`),c(l)}export{c as n,l as r,o as t};