exports.setup = async function (api) {
  const decks = await api.listDecks();
  api.log(`Lantern Race starts with ${decks.length} decks.`);
};
