// Says so where the site cannot start. It is no module and has no newer syntax, so that it runs where they do not.

(function () {
  function trouble() {
    if (location.protocol === "file:")
      return "A browser will not run this page from a folder. Put the folder on a file host, and open its address.";
    // The newest of what the scripts and Pyodide use. Safari and Firefox got these last.
    if (!window.WebAssembly || !window.DecompressionStream || !Array.prototype.toSorted || !CSS.supports("selector(:has(a))"))
      return "This browser is too old for the site, or has WebAssembly turned off, as Lockdown Mode does.";
    try {
      localStorage.getItem("");
    } catch (refusal) {
      return "This browser allows the site no storage. Allow its cookies and site data, and load it again.";
    }
  }

  var words = trouble();
  if (!words) return;
  var notice = document.createElement("p");
  notice.className = "notice error";
  notice.setAttribute("role", "alert");
  notice.textContent = words;
  document.querySelector(".top").after(notice);
})();
