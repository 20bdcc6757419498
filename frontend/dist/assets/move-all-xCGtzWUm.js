import{in as e,rn as t}from"./list-Cnl2sUuH.js";import{T as n,Y as r}from"./index-bhhhZJOD.js";var i=r(`
  mutation MoveAllLinks($to: ID!) {
    payload: linksMoveAll(toWorkspaceId: $to) { moved userErrors { field message } }
  }
`);function a(r,i){return r===0?`There were no links to move`:`Moved ${t(r)} to ${e(n(i))}`}export{a as n,i as t};