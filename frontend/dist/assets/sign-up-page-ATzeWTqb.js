import{G as e,K as t,S as n,h as r,n as i,tt as a}from"./index-BGOtY_0c.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-Bq-SKnYP.js";import{r as d}from"./urql.es-DJHxruFo.js";import{t as f}from"./notice-CzrTWIMA.js";var p=a(),m=i(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:e,invitation:i,onSignedIn:a}){let[,o]=d(m),g=r(e,i),_=s[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(t,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(l,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(f,{children:_}):p.jsx(u,{action:`Create account`,newAccount:!0,onSubmit:async function(e){let{data:t,error:r}=await o({input:{...e,invitation:i}});if(!t?.signUp.user)return n(c,t?.signUp.userErrors,r);await a()}})})}var _=e(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};