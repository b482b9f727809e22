// Flet cannot speak. When the app stores the preference "say", this script speaks it instead.
// Only a voice on the device itself is used, since others send the words to their makers.
{
  const KEY = "flutter.ttr-companion.";
  const store = Storage.prototype.setItem;
  const voices = () => (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService);
  const noteVoices = () => {
    try {
      const languages = new Set(voices().map((voice) => voice.lang.slice(0, 2)));
      if (languages.size) localStorage.setItem(`${KEY}voices`, JSON.stringify([...languages].join(" ")));
    } catch {
      // storage is full, so the app offers no voice
    }
  };
  noteVoices();
  window.speechSynthesis?.addEventListener?.("voiceschanged", noteVoices);

  Storage.prototype.setItem = function (key, value) {
    if (key !== `${KEY}say`) return store.call(this, key, value);
    const [language, text] = JSON.parse(JSON.parse(value));
    const voice = voices().find(({lang}) => lang.startsWith(language));
    if (!voice) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), {voice, lang: voice.lang}));
  };
}
