"""Arc's networks, contracts and event signatures."""

from dataclasses import dataclass

# Arc logs every USDC movement once from this address, in 18 decimals. The token's own logs are second copies of
# about half of them, so only this stream is read.
SYSTEM = "0xfffffffffffffffffffffffffffffffffffffffe"
TOKEN = "0x3600000000000000000000000000000000000000"
MEMO = "0x5294e9927c3306dcbadb03fe70b92e01ccede505"
ZERO = "0x0000000000000000000000000000000000000000"
WEI_PER_MICRO = 10**12

# Transfer(address,address,uint256)
TRANSFER_TOPIC = "0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef"
# Memo(address,address,bytes32,bytes32,bytes,uint256)
MEMO_TOPIC = "0xeb15ee720798341c37739df41be53acfbbf70ae6802dade35457beec6e47a5e4"
# BeforeMemo(uint256)
BEFORE_MEMO_TOPIC = "0xb252e055da754c72fbf7542cf424b190808a9b541e912894c5e15b4238c41501"
# AuthorizationUsed(address,bytes32)
AUTHORIZATION_USED_TOPIC = "0x98de503528ee59b575ef0c0a2576a82497bfc029a5685b209e9ec333479b10a5"


@dataclass(frozen=True)
class Network:
    chain_id: int
    name: str
    live: bool
    rpc_url: str
    explorer_url: str


MAINNET = Network(5042, "Arc", True, "https://rpc.mainnet.arc.io", "https://explorer.arc.io")
TESTNET = Network(5042002, "Arc Testnet", False, "https://rpc.testnet.arc.io", "https://explorer.testnet.arc.io")
NETWORKS = {network.chain_id: network for network in (MAINNET, TESTNET)}


def topic_of(address: str) -> str:
    return "0x" + address.lower().removeprefix("0x").rjust(64, "0")


def address_of(topic: str) -> str:
    return "0x" + topic[-40:]
