import{Jt as e,Yt as t}from"./list-C6KPuVCD.js";import{T as n,Y as r}from"./index-Diu0Ywhc.js";var i=r(`
  mutation MoveAllLinks($to: ID!) {
    payload: linksMoveAll(toWorkspaceId: $to) { moved userErrors { field message } }
  }
`);function a(r,i){return r===0?`There were no links to move`:`Moved ${e(r)} to ${t(n(i))}`}export{a as n,i as t};