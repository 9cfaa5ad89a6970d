"""What the reports and the app share: styles, controls, dialogs and fonts."""
