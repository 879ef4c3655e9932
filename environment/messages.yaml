id: messages
name: Chirp
colour: "#2563eb"
theme: {header: light, corners: pill, surface: flat}
families: [book, relay]

catalogue:
  noun: contact
  plural: contacts
  title: name
  category: circle
  summary: $circle · $last_message
  entries:
    - {name: Priya Natarajan, circle: Friends, last_message: Are we still on for Saturday?}
    - {name: Owen Pritchard, circle: Work, last_message: I have moved the slides to the shared folder.}
    - {name: Lucia Benedetti, circle: Family, last_message: Call me when you land.}
    - {name: Priya Nandakumar, circle: Work, last_message: Thanks for covering the meeting.}
    - {name: Kwame Asante, circle: Neighbors, last_message: A parcel came for you. I have it.}
    - {name: Ingrid Solheim, circle: Friends, last_message: That film was far too long.}
    - {name: Yusuf Karaca, circle: Neighbors, last_message: The bins go out on Tuesday this week.}
    - {name: Owen Prescott, circle: Friends, last_message: Do you still have my ladder?}

record:
  {noun: chat, action: send a message to, table: messages, entry_column: contact_id, status: sent, text_column: body}

pages:
  home:
    title: Chats
    sections:
      - elements: [{kind: search, to: home}]
      - elements: [{kind: entries, to: thread}]
      - elements: [{kind: button, id: find-friends, label: Find friends on Chirp, style: link, to: contacts}]
  thread:
    title: $entry
    sections:
      - elements: [{kind: thread, source: last_message}]
      - elements:
          - {kind: button, id: attach, label: Attach a photo, style: icon, icon: photo, to: photos}
          - column: body
            label: Message
            control: message
            required: true
            examples: [I am running late, dinner is confirmed, the parcel has arrived]
            phrase: Say that $value.
          - {kind: button, id: send, label: Send, style: icon, icon: send, sends: body, submits: true}
  contacts:
    permission: contacts
    sections: [{elements: [{kind: text, text: Chirp uploads your address book to see who is already here.}]}]
  photos:
    permission: photos
    sections: [{elements: [{kind: text, text: Choose pictures to send.}]}]
