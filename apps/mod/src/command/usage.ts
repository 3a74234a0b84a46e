export const USAGE = `Usage:
  /imagegate                             the policy, the last results and this session's savings
  /imagegate show [ID]                   what Claude saw of an image, or of the latest
  /imagegate forget [ID]                 remove an image, or the latest, and all made from it
  /imagegate on | off
  /imagegate mode auto | direct | proxy  views until the budget is spent, always views, or descriptions
  /imagegate delivery inline | read | resend
  /imagegate max <256–2000> | none       a cap on a view's long edge
  /imagegate text <px> | economy | balanced | exact
  /imagegate trim on | off
  /imagegate original                    let the next prompt's images through untouched`;
