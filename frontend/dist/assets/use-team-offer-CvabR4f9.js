import{Y as e,ft as t}from"./index-bhhhZJOD.js";var n=e(`
  query TeamOffer($token: String!) {
    check: workspaceInvitationCheck(token: $token) {
      offer { workspaceId workspaceName role creatorName allowsSignUp alreadyMember }
      userErrors { message }
    }
  }
`);function r(e){let[{data:r,error:i},a]=t({query:n,variables:{token:e??``},pause:!e,requestPolicy:`network-only`}),o=e?r?.check:void 0;return{checking:!!e&&!r&&!i,offer:o?.offer??void 0,problem:o?.userErrors[0]?.message,error:i,reload:a}}export{r as t};