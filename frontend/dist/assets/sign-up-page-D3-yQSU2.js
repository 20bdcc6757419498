import{C as e,K as t,g as n,n as r,q as i,rt as a}from"./index-DaVLs913.js";import{i as o,n as s,r as c,t as l}from"./sign-up-messages-blmVurRY.js";import{r as u}from"./urql.es-CWPq9La6.js";import{t as d}from"./notice-Cqyr7Yzr.js";import{t as f}from"./auth-card-5EDPaPbm.js";var p=a(),m=r(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:t,invitation:r,onSignedIn:a}){let[,o]=u(m),g=n(t,r),_=l[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(i,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(f,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(d,{children:_}):p.jsx(s,{action:`Create account`,newAccount:!0,onSubmit:async function(t){let{data:n,error:i}=await o({input:{...t,invitation:r}});if(!n?.signUp.user)return e(c,n?.signUp.userErrors,i);await a()}})})}var _=t(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};