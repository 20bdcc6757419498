import{Y as e}from"./index-bhhhZJOD.js";import{Et as t,Qt as n,Ut as r,Wt as i,rn as a}from"./list-Cnl2sUuH.js";var o=e(`
  fragment Skipped on ReplacePayload @_unmask { skipped skippedLinks { shortUrl reason } }
`),s=e(`mutation UndoReplacement($replacementId: ID!, $requestKey: String) {
    payload: linksReplaceUndo(replacementId: $replacementId, requestKey: $requestKey) {
      changed ...Skipped userErrors { field message }
    }
  }`,[o]);function c({skipped:e,skippedLinks:t}){if(e===0)return;let i=new Map;for(let{shortUrl:e,reason:r}of t)i.set(r,[...i.get(r)??[],e?n(e):`A deleted link`]);let o=[...i].map(([e,t])=>`${t.join(`, `)}: ${e}`);e>t.length&&o.push(`And ${a(e-t.length)} more.`),r(`${a(e)} left alone`,o.join(`
`))}async function l(e,n){let r=await e.mutation(s,{replacementId:n}),o=t(r);if(o||!r.data)return o;let{payload:l}=r.data;i(l.changed>0?`Replacement undone in ${a(l.changed)}`:`Nothing was left to undo`),c(l)}export{c as n,l as r,o as t};