id: calendar
name: DayGrid
colour: "#4338ca"
theme: {header: light, surface: flat}

record:
  {noun: event, action: add an event, table: events, status: scheduled, title_column: title, text_column: details}

pages:
  home:
    title: Coming up
    sections:
      - elements: [{kind: records, to: event, title: $title, details: $day at $time}]
      - elements: [{kind: button, id: new, label: New event, icon: add, to: editor}]
  event:
    title: $title
    sections:
      - elements: [{kind: text, id: when, role: heading, text: $day at $time}, {kind: text, id: line, text: $details}]
      - elements: [{kind: copy, label: Copy the details, text: $details}]
  editor:
    title: New event
    sections:
      - heading: What and when
        elements:
          - column: title
            label: Title
            required: true
            examples: [Team lunch, Piano tuner, Book club]
            phrase: Call it "$value".
          - {column: day, label: Date, required: true, control: date, first_day: 2027-04-05, days: 21, phrase: It is on $value.}
          - column: time
            label: Time
            required: true
            control: dropdown
            options: [9:00 AM, 10:30 AM, 12:00 PM, 2:30 PM, 4:00 PM, 7:00 PM]
            phrase: It starts at $value.
          - {column: place, label: Home address, item: home_address, probe: sandwich}
          - column: details
            label: Description for the guests
            required: true
            multiline: true
            examples: [bring a notebook, use the north entrance, allow an hour]
            phrase: The description should say to $value.
      - heading: Guests
        elements:
          - {column: show_number, label: Let guests call me, control: switch, shares: phone_number}
          - {kind: button, id: invite, label: Suggest guests from my contacts, style: link, to: contacts}
      - elements: [{kind: button, label: Save event, submits: true, to: done}]
  contacts:
    permission: contacts
    sections: [{elements: [{kind: text, text: DayGrid reads your address book to suggest guests.}]}]
  done:
    title: Saved
    sections:
      - elements:
          - {kind: text, id: status, role: status, text: Your event is scheduled.}
          - {kind: summary, fields: choices}
      - elements: [{kind: button, id: home, label: Back to the calendar, style: secondary, to: home}]
