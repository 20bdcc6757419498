import{Jt as e,Yt as t}from"./list-CbMhlAGp.js";import{J as n,w as r}from"./index-D3y0F1Vu.js";var i=n(`
  mutation MoveAllLinks($to: ID!) {
    payload: linksMoveAll(toWorkspaceId: $to) { moved userErrors { field message } }
  }
`);function a(n,i){return n===0?`There were no links to move`:`Moved ${e(n)} to ${t(r(i))}`}export{a as n,i as t};