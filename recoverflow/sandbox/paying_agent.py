"""The demo's stand-in for a customer's software: the `x402` package's own client, with a play key."""

import hashlib

import requests
from eth_account import Account
from x402 import x402ClientSync
from x402.http.clients import x402_requests
from x402.mechanisms.evm.exact import ExactEvmClientScheme
from x402.mechanisms.evm.signers import EthAccountSigner

from paylinks.rails.arc.network import TESTNET


def client_of(customer_id: int) -> x402ClientSync:
    account = Account.from_key(hashlib.sha256(f"sandbox key {customer_id}".encode()).digest())
    client = x402ClientSync().register(f"eip155:{TESTNET.chain_id}", ExactEvmClientScheme(EthAccountSigner(account)))
    # Left alone, the package pays nothing over one dollar.
    return client.set_spend_controls({"max_amount_per_payment": False})


def pay(url: str, customer_id: int) -> requests.Response:
    with x402_requests(client_of(customer_id)) as session:
        answer: requests.Response = session.post(url, timeout=30)
    return answer
