import{B as e,V as t,X as n,g as r,r as i,y as a}from"./index-DT-7nCb5.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-BlKvCYi4.js";import{r as d}from"./urql.es-ByPXa_fJ.js";import{i as f}from"./form-9kkX4bQf.js";var p=n(),m=i(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:e,invitation:n,onSignedIn:i}){let[,o]=d(m),g=r(e,n),_=s[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(t,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(l,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(f,{children:_}):p.jsx(u,{action:`Create account`,newAccount:!0,onSubmit:async function(e){let{data:t,error:r}=await o({input:{...e,invitation:n}});if(!t?.signUp.user)return a(c,t?.signUp.userErrors,r);await i()}})})}var _=e(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};