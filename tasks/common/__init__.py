"""What families share: people, companies, dates and wording. All names are made up."""
