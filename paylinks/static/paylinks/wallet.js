// Pays from a browser wallet (EIP-1193) through Arc's Memo contract. The server prepares the call; nothing is computed here.
"use strict";

(() => {
  const box = document.querySelector("[data-wallet]");
  const button = box.querySelector("button");
  const say = (text) => { box.querySelector("[role=status]").textContent = text; };
  const { chainName, rpcUrl, explorerUrl, to, call } = box.dataset;
  const chainId = `0x${Number(box.dataset.chainId).toString(16)}`;
  const ask = (method, ...params) => window.ethereum.request({ method, params });
  const REJECTED = 4001, UNKNOWN_CHAIN = 4902;

  async function switchToArc() {
    try {
      await ask("wallet_switchEthereumChain", { chainId });
    } catch (error) {
      if ((error.data?.originalError?.code ?? error.code) !== UNKNOWN_CHAIN) throw error;
      const nativeCurrency = { name: "USDC", symbol: "USDC", decimals: 18 };
      await ask("wallet_addEthereumChain", { chainId, chainName, nativeCurrency, rpcUrls: [rpcUrl], blockExplorerUrls: [explorerUrl] });
    }
    if (Number(await ask("eth_chainId")) !== Number(chainId)) throw new Error(`Switch your wallet to ${chainName} first.`);
  }

  async function pay() {
    if (!window.ethereum) return say("No wallet was found in this browser. Use the address or the QR code above.");
    button.disabled = true;
    try {
      say("Confirm in your wallet…");
      const [from] = await ask("eth_requestAccounts");
      await switchToArc();
      if (await pageIsStale()) return showLatest();
      const hash = await ask("eth_sendTransaction", { from, to, data: call, chainId });
      // The button stays off, so that impatience cannot pay twice.
      say(`Sent as ${hash}. This page will show it in a moment.`);
      for (const delay of [600, 2500]) {
        setTimeout(() => fetch(`${watch.dataset.watch}look/`, { method: "POST" }), delay);
      }
    } catch (error) {
      button.disabled = false;
      say(error.code === REJECTED ? "Cancelled. Nothing was sent." : `Your wallet said: ${error.message}`);
    }
  }

  box.hidden = false;
  button.addEventListener("click", pay);
})();
