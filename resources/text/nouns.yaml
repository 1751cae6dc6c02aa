# Model-written lists of noun lemmas for the pronoun sieve. Any other common noun is a thing.
male: >-
  actor boy boyfriend brother businessman dad daddy duke emperor father fiance fireman fisherman
  gentleman grandfather grandpa grandson groom guy husband king lad lord mailman man mister monk mr
  nephew papa policeman pope postman priest prince repairman salesman sir son stepdad stepfather
  uncle waiter widower
female: >-
  actress aunt ballerina bride daughter duchess empress fiancee gal girl girlfriend granddaughter
  grandma grandmother granny hostess lady madam maid mama miss mom mommy mother mrs ms mum niece nun
  princess queen saleswoman sister stepmom stepmother waitress widow wife witch woman
either: >-
  accountant adult agent architect artist assistant athlete attendant author baby babysitter baker
  banker barber barista bartender boss buddy builder bully burglar butcher buyer captain carpenter
  cashier chef child classmate clerk client clown coach colleague conductor contractor cook cop
  counselor cousin coworker customer cyclist dancer dealer dentist designer detective director
  doctor dr driver editor electrician employee employer engineer farmer firefighter florist friend
  gardener grandchild grandparent guard guest guide hairdresser hiker host hunter infant inspector
  instructor janitor journalist judge kid landlord lawyer leader librarian lifeguard magician
  manager mayor mechanic musician nanny neighbor neighbour nurse officer owner painter parent
  partner passenger pastor patient person pharmacist photographer pianist pilot player plumber poet
  president principal professor pupil ranger receptionist referee reporter researcher robber
  roommate runner sailor scientist secretary seller sheriff shopkeeper sibling singer soldier spouse
  stranger student stylist supervisor surgeon tailor teacher teammate technician teen teenager
  tenant therapist thief toddler tourist trainer traveler traveller tutor vendor vet veterinarian
  visitor volunteer worker writer
animal: >-
  animal bear bee bird bunny calf cat cow crow deer dog dolphin donkey duck elephant fox frog goat
  goose hamster hen horse kitten kitty lamb lion lizard monkey mouse owl parrot pet pig pony pup
  puppy rabbit raccoon rat sheep snake spider squirrel tiger turtle wolf
group: >-
  army audience band choir class club committee company council couple crew crowd family gang
  government group jury pair police staff team
time: >-
  afternoon autumn birthday century christmas dawn day decade dusk evening friday halloween hour
  midnight minute moment monday month morning night noon o'clock saturday season second summer
  sunday thanksgiving thursday time today tomorrow tonight tuesday wednesday week weekend while
  winter year yesterday
