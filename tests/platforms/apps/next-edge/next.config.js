// Nothing here concerns bloomery: it keeps the build from asking the network about upgrades.
export default { experimental: { agentUpgrade: false } };
