import{St as e,Y as t,ft as n,wt as r}from"./index-bhhhZJOD.js";var i={invitation:t(`
    query CheckInvitation($secret: String!) {
      check: invitationCheck(invitation: $secret) { userErrors { message } }
    }
  `),reset:t(`
    query CheckResetLink($secret: String!) { check: resetLinkCheck(token: $secret) { userErrors { message } } }
  `)};function a(t,a){let[{data:o,error:s}]=n({query:i[t],variables:{secret:a??``},pause:!a,requestPolicy:`network-only`});if(!a)return{checking:!1};let c=r(s,`FORBIDDEN`)?e(s):o?.check.userErrors[0]?.message;return{checking:!o&&!s,problem:c}}export{a as t};