import{C as e,G as t,W as n,et as r,g as i,r as a}from"./index-BFxOc4ZH.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-FQiE-HYu.js";import{r as d}from"./urql.es-DjnFd5lo.js";import{t as f}from"./notice-S3jAYvam.js";var p=r(),m=a(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:n,invitation:r,onSignedIn:a}){let[,o]=d(m),g=i(n,r),_=s[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(t,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(l,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(f,{children:_}):p.jsx(u,{action:`Create account`,newAccount:!0,onSubmit:async function(t){let{data:n,error:i}=await o({input:{...t,invitation:r}});if(!n?.signUp.user)return e(c,n?.signUp.userErrors,i);await a()}})})}var _=n(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};