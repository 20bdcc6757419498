/** Whether a modal dialog covers the page. Notifications and popovers also have the role, and do not count. */
export function isDialogOpen(): boolean {
  return document.querySelector("[role$=dialog][data-open]:not([popover])") !== null;
}
