// Written by tools/messages.py.
var PAGE_TEXTS = {
 "en": {},
 "de": {
  "Loading": "Wird geladen",
  "Still loading? Check that this device is on the computer’s Wi-Fi, then reload.": "Lädt es noch? Prüfe, ob dieses Gerät im WLAN des Computers ist, und lade neu.",
  "Reconnecting…": "Verbindet neu…",
  "Everything you saw is saved. Check the Wi-Fi, and that the app is still running on the computer.": "Alles, was du gesehen hast, ist gespeichert. Prüfe das WLAN und ob die App auf dem Computer noch läuft.",
  "Starting…": "Startet…",
  "Try again": "Noch mal versuchen",
  "Fetching the app, once only: {percent}%": "Die App wird einmalig geladen: {percent} %",
  "The app did not arrive. Check the connection.": "Die App ist nicht angekommen. Prüfe die Verbindung.",
  "This browser is too old for the app. It needs iOS 16.4 or later, or an up-to-date Chrome or Firefox.": "Dieser Browser ist zu alt für die App. Sie braucht iOS ab 16.4 oder ein aktuelles Chrome oder Firefox.",
  "The app needs WebAssembly, which this browser has turned off. On an iPhone, exclude this site from Lockdown Mode.": "Die App braucht WebAssembly, und das ist in diesem Browser abgeschaltet. Nimm auf dem iPhone diese Website vom Blockierungsmodus aus.",
  "The app is taking too long to start. Close other apps or update this browser, then try again. Your games are untouched.": "Der Start dauert zu lange. Schließ andere Apps oder aktualisiere den Browser und versuch es noch mal. Deinen Partien ist nichts passiert.",
  "The app could not start. Check the connection; your games are untouched.": "Die App konnte nicht starten. Prüfe die Verbindung; deinen Partien ist nichts passiert."
 },
 "es": {
  "Loading": "Cargando",
  "Still loading? Check that this device is on the computer’s Wi-Fi, then reload.": "¿Sigue cargando? Comprueba que este dispositivo está en la wifi del ordenador y recarga.",
  "Reconnecting…": "Reconectando…",
  "Everything you saw is saved. Check the Wi-Fi, and that the app is still running on the computer.": "Todo lo que has visto está guardado. Comprueba la wifi y que la app sigue abierta en el ordenador.",
  "Starting…": "Iniciando…",
  "Try again": "Reintentar",
  "Fetching the app, once only: {percent}%": "Descargando la app, solo esta vez: {percent} %",
  "The app did not arrive. Check the connection.": "La app no se ha descargado. Comprueba la conexión.",
  "This browser is too old for the app. It needs iOS 16.4 or later, or an up-to-date Chrome or Firefox.": "Este navegador es demasiado antiguo para la app. Hace falta iOS 16.4 o posterior, o un Chrome o Firefox actualizado.",
  "The app needs WebAssembly, which this browser has turned off. On an iPhone, exclude this site from Lockdown Mode.": "La app necesita WebAssembly, y este navegador lo tiene desactivado. En un iPhone, excluye esta web del modo de aislamiento.",
  "The app is taking too long to start. Close other apps or update this browser, then try again. Your games are untouched.": "La app tarda demasiado en arrancar. Cierra otras apps o actualiza el navegador, y vuelve a intentarlo. Tus partidas están intactas.",
  "The app could not start. Check the connection; your games are untouched.": "La app no ha podido arrancar. Comprueba la conexión; tus partidas están intactas."
 },
 "fr": {
  "Loading": "Chargement",
  "Still loading? Check that this device is on the computer’s Wi-Fi, then reload.": "Ça charge toujours ? Vérifie que cet appareil est sur le Wi-Fi de l’ordinateur, puis recharge.",
  "Reconnecting…": "Reconnexion…",
  "Everything you saw is saved. Check the Wi-Fi, and that the app is still running on the computer.": "Tout ce que tu as vu est enregistré. Vérifie le Wi-Fi, et que l’appli tourne toujours sur l’ordinateur.",
  "Starting…": "Démarrage…",
  "Try again": "Réessayer",
  "Fetching the app, once only: {percent}%": "Téléchargement de l’appli, une seule fois : {percent} %",
  "The app did not arrive. Check the connection.": "L’appli n’a pas été reçue. Vérifie la connexion.",
  "This browser is too old for the app. It needs iOS 16.4 or later, or an up-to-date Chrome or Firefox.": "Ce navigateur est trop ancien pour l’appli. Il faut iOS 16.4 ou plus récent, ou un Chrome ou un Firefox à jour.",
  "The app needs WebAssembly, which this browser has turned off. On an iPhone, exclude this site from Lockdown Mode.": "L’appli a besoin de WebAssembly, que ce navigateur a désactivé. Sur iPhone, exclus ce site du mode Isolement.",
  "The app is taking too long to start. Close other apps or update this browser, then try again. Your games are untouched.": "L’appli met trop de temps à démarrer. Ferme d’autres applis ou mets ce navigateur à jour, puis réessaie. Tes parties sont intactes.",
  "The app could not start. Check the connection; your games are untouched.": "L’appli n’a pas pu démarrer. Vérifie la connexion ; tes parties sont intactes."
 },
 "pl": {
  "Loading": "Wczytywanie",
  "Still loading? Check that this device is on the computer’s Wi-Fi, then reload.": "Wciąż się wczytuje? Sprawdź, czy to urządzenie jest w tej samej sieci Wi-Fi co komputer, i odśwież stronę.",
  "Reconnecting…": "Ponowne łączenie…",
  "Everything you saw is saved. Check the Wi-Fi, and that the app is still running on the computer.": "Wszystko, co było widać, jest zapisane. Sprawdź Wi-Fi i to, czy aplikacja nadal działa na komputerze.",
  "Starting…": "Uruchamianie…",
  "Try again": "Spróbuj ponownie",
  "Fetching the app, once only: {percent}%": "Jednorazowe pobieranie aplikacji: {percent}%",
  "The app did not arrive. Check the connection.": "Aplikacja się nie pobrała. Sprawdź internet.",
  "This browser is too old for the app. It needs iOS 16.4 or later, or an up-to-date Chrome or Firefox.": "Ta przeglądarka jest za stara. Aplikacja wymaga iOS 16.4 lub nowszego albo aktualnej wersji Chrome lub Firefoksa.",
  "The app needs WebAssembly, which this browser has turned off. On an iPhone, exclude this site from Lockdown Mode.": "Aplikacja wymaga WebAssembly, które jest w tej przeglądarce wyłączone. Na iPhonie wyklucz tę stronę z trybu blokady.",
  "The app is taking too long to start. Close other apps or update this browser, then try again. Your games are untouched.": "Aplikacja uruchamia się zbyt długo. Zamknij inne aplikacje lub zaktualizuj przeglądarkę i spróbuj ponownie. Twoje partie są nienaruszone.",
  "The app could not start. Check the connection; your games are untouched.": "Nie udało się uruchomić aplikacji. Sprawdź internet; twoje partie są nienaruszone."
 }
};
